"""Times SQL statements in DuckDB as a notebook runs them: in process, warm and on every core.

Arguments: the database's file, the number of rounds and the statement. Prints the median time and the last rows as JSON.
"""
import json
import statistics
import sys
import time

import duckdb

database, rounds, statement = sys.argv[1:]
with duckdb.connect(database, config={"autoinstall_known_extensions": False}) as connection:
    times = []
    for _ in range(int(rounds)):
        started = time.perf_counter()
        rows = connection.execute(statement).fetchall()
        times.append(1000 * (time.perf_counter() - started))
print(json.dumps({"version": duckdb.__version__, "ms": statistics.median(times), "rows": rows}))
