import os

os.environ.setdefault("HIP_ORT_DEVICE", "sim:gfx803,sim:gfx1201")
