import time
from statistics import median


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def median_seconds(job, runs=7):
    return median(seconds(job) for _ in range(runs))


def report(name, figure, target="", met=None):
    verdict = "" if met is None else f"target {target}: {'met' if met else 'MISSED'}"
    print(f"  {name:<52} {figure:>24}   {verdict}".rstrip(), flush=True)
