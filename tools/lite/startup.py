# Each kernel of the browser edition runs this as it starts, among the reader's own names.
import IPython

from flipgame.watch.stack import protect

IPython.get_ipython().events.register("pre_execute", protect)
del IPython, protect
