import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ReadableStream } from 'node:stream/web';
import busboy from 'busboy';
import { isProblem, messageOf, Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { tooLarge } from '@/lib/importers/parsing/bytes';
import { saveFile } from '@/lib/services/writing/import/scratch-folder';

async function* withinLimit(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > LIMITS.uploadBytes) throw tooLarge('The upload', LIMITS.uploadBytes);
    yield chunk;
  }
}

function formParser(request: Request): busboy.Busboy {
  const type = request.headers.get('content-type') ?? '';
  if (!request.body || !/^multipart\/form-data;.*boundary=/i.test(type)) {
    throw new Problem('invalid', 'Send the files as multipart/form-data.', { field: 'content-type' });
  }
  if (Number(request.headers.get('content-length')) > LIMITS.uploadBytes)
    throw tooLarge('The upload', LIMITS.uploadBytes);
  return busboy({
    headers: { 'content-type': type },
    preservePath: true,
    defParamCharset: 'utf8',
    limits: { fieldSize: LIMITS.requestBytes, files: LIMITS.archiveEntries },
  });
}

/**
 * Streams a form's files into `folder`, and returns its `options` field. The fields `path` and `modified` (epoch
 * milliseconds) describe the file that follows them.
 */
export async function receiveFiles(request: Request, folder: string): Promise<string | undefined> {
  const fields = new Map<string, string>();
  let saved = Promise.resolve();
  let files = 0;
  try {
    const form = formParser(request);
    form.on('field', (name, value, { valueTruncated }) => {
      if (valueTruncated) form.destroy(tooLarge(`The field ${name}`, LIMITS.requestBytes));
      else if (['options', 'path', 'modified'].includes(name)) fields.set(name, value);
      else
        form.destroy(
          new Problem('invalid', `${name}: expected a file, or the field options, path or modified`, { field: name }),
        );
    });
    form.on('file', (_, content, { filename }) => {
      const name = fields.get('path') ?? filename ?? '';
      const modifiedAt = Number(fields.get('modified')) < 1e14 ? Number(fields.get('modified')) : undefined;
      fields.delete('path');
      fields.delete('modified');
      files += 1;
      // The form reports the same error; a file that is waiting its turn has no other listener for it.
      content.on('error', () => {});
      // One at a time, as a single piece of the request may hold hundreds of small files.
      saved = saved.then(() => saveFile(folder, name, content, modifiedAt));
      saved.catch((error) => form.destroy(error));
    });
    form.on('filesLimit', () => {
      form.destroy(new Problem('too_large', `The upload holds more than the limit of ${LIMITS.archiveEntries} files`));
    });
    await pipeline(Readable.fromWeb(request.body as ReadableStream), withinLimit, form);
    await saved;
  } catch (error) {
    await saved.catch(() => {});
    if (isProblem(error) || (error as NodeJS.ErrnoException).syscall) throw error;
    throw new Problem('invalid', `The upload is incomplete or malformed (${messageOf(error)}).`);
  }
  if (files === 0) throw new Problem('invalid', 'The upload holds no file.', { field: 'files' });
  return fields.get('options');
}
