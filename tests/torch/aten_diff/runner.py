"""Runs the cases in a child process, since a kernel may crash on a bad call."""

import faulthandler
import multiprocessing
import os
import random
import signal
import warnings
from collections import Counter, defaultdict

import torch

from .compare import compare
from .unchecked import may_corrupt_memory


def work(calls, seeds, pipe):
    warnings.simplefilter("ignore")
    faulthandler.disable()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    for seed in seeds:
        name = seed.split(":")[0]
        signal.alarm(20)
        try:
            with torch.no_grad():
                pipe.send(compare(name, random.Random(seed).choice(calls[name]), seed))
        except Exception as error:
            pipe.send((Counter(), [f"{seed}: the comparison raised {error!r}"]))


def run_all(calls, seeds):
    """A seed is "OP:NUMBER". Gives the counts of each op, and the disagreements."""
    counts, faults, left = defaultdict(Counter), [], sorted(seeds, key=may_corrupt_memory)
    context = multiprocessing.get_context("fork")
    while left:
        receiver, sender = context.Pipe(duplex=False)
        child = context.Process(target=work, args=(calls, left, sender))
        child.start()
        sender.close()
        while left:
            seed = left.pop(0)
            try:
                found, wrong = receiver.recv()
            except EOFError:
                counts[seed.split(":")[0]].update(crashes=1)
                break
            counts[seed.split(":")[0]].update(found)
            faults += wrong
        child.join()
    return counts, faults
