"""Only for the process that workers are forked from: importing this lowers a process's priority.

What is done here, no worker has to do.
"""

import gc
from importlib import import_module

from tablelog.service.http.work.worker import Priority, lower_priority

lower_priority(Priority.LOW)
import_module("tablelog.service.http.work.tasks").warm_up()
gc.freeze()  # A collection would copy every page that the workers share.
