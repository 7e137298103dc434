"""Compares shapeproof's symbolic answers for Paddle programs with what Paddle does at drawn sizes."""

import os

# Paddle reads these when it is imported. Its in-place pass is an optimisation that changes which sizes run.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("GLOG_minloglevel", "3")
os.environ.setdefault("FLAGS_pir_apply_inplace_pass", "0")
os.environ.setdefault("FLAGS_new_executor_serial_run", "1")
