/**
 * The one list of settings that are known not to change answers. Each entry matches a whole name, in lower case with
 * underscores between its words. A name that is not here tells arms apart.
 */
const anyOf = (...lines: string[]) => new RegExp(`^(?:${lines.join('|')})$`);

/** These mean the same wherever they stand. */
export const OPERATIONAL = anyOf(
  // Runs that differ by seed, or by the order of their items, are repeats.
  String.raw`(\w+_)?seeds?|random_state|(sample|item)_(shuffle|order)|shuffle_(samples|items|dataset)`,
  // Batching and concurrency
  String.raw`(\w+_)?batch_sizes?|max_num_(seqs|batched_tokens)|(\w+_)?concurrency|(num|max)_concurrent(_requests)?`,
  '(n|num|max|max_num)_(workers|threads|procs?|processes|jobs|connections|parallel)|(query|queries|requests)_per_(second|minute)|rate_limit|rpm|qps',
  // Hardware
  'device_(map|ids?)|(n|num)_(gpus?|devices|nodes|cpus)|gpu_(ids?|name|type|count|memory_utilization)|cuda_visible_devices',
  '(tensor|pipeline|data|expert)_parallel(_size)?|(model|enable_expert)_parallel|parallelize|world_size|distributed_executor_backend',
  'max_(cpu|gpu)_memory|max_memory_per_gpu|low_cpu_mem_usage|mem_fraction_static|cache_max_entry_count|swap_space|cpu_offload_gb|offload_(folder|dir)',
  'enforce_eager|disable_custom_all_reduce|(enable_)?prefix_caching|enable_chunked_prefill|use_accelerate|device_map_option',
  // Addresses and accounts
  String.raw`(\w+_)?(base_url|api_base|api_url|api_host)|(server|endpoint|proxy)_url|(api|azure)_endpoint|host_?name|(https?|no)_proxy`,
  '(aws|vertex)_(region(_name)?|location|project)|region_name|(organi[sz]ation|org|project)_id|api_key_(envar|env|env_var|name|required)',
  'verify_(ssl|certificate)|ssl_verify|ca_cert_path|trust_remote_code|local_files_only|tokenized_requests|stream_options|service_tier',
  // Retries
  '(max_|num_)?retries|retry_(count|delay|interval|wait|on_error)|(request|client|connect|connection|read|http|api|attempt)_timeout(_ms|_s|_seconds)?',
  // Where files and logs go
  '(out|output|outputs|work|working|log|logs|logging|results?|save|run|cache|download|tmp|temp)_(dir|directory|folder|root)|outdir|logdir|workdir',
  '(out|output|log|results?|save|cache)_(path|file)|(use|no)_cache|cache_(requests|prompt)|log_(level|samples|images|buffer)|disable_log_(stats|requests)',
  String.raw`(use|disable)_tqdm|(show_)?progress_bar|(rpm_)?verbose|wandb(_\w+)?`,
  // Which run this was, and when
  '(run|job|eval|trial|request|trace|pipeline|slurm_job|github_run|ci_job)_(id|uuid|url|number)|(run|job)_name|pid',
  '(started|finished|ended|created|updated|completed)(_at)?|(run_)?timestamp|(start|end|finish|run|wall|elapsed)_time|run_date',
  '(duration|elapsed)_(s|ms|sec|seconds)|framework_version',
);

/** Plain words, which say how a run was carried out only among its own settings: a retriever's `limit` changes answers. */
export const OPERATIONAL_AT_TOP = anyOf(
  'limit|(sample|item)_limit|max_(samples|items)|shuffle|repeats?|trial|run|(top_)?logprobs',
  'batch|workers|threads|parallel|parallelism|devices?|gpus?|cuda|tp|dp|max_memory',
  'url|endpoint|address|host|port|proxy|proxies|region|organi[sz]ation|project|machine|node|verify|stream|streaming|cache',
  'retry|timeout(_ms|_s|_seconds)?|cwd|debug|uuid|date|time|datetime|duration|elapsed|notes?|comment',
);

/** Sections whose members are still the run's own settings. */
export const OWN_SECTION = anyOf(
  '((engine|model|gen|generate|generation|sampling|client|server|run|eval)_)?(args|kwargs|config|cfg|params|parameters|settings|options)',
  'engine|model|generation|sampling|client|server|api|run|runtime|env|environment|hardware|meta|metadata|tags|extra_body',
);

/** What the model is shown. Its keys are no settings, whatever they are called. */
export const SHOWN_TO_MODEL = anyOf(
  String.raw`prompts?|messages|tools|functions|response_format|(\w+_)?schema|guided_json|properties|vars|variables`,
);
