"""The coach. Each question is a module with three functions, and `jobs` carries any of them.

`ask`, in a web process, passes the policy's gate and stores a job unless the answer is known. `work`, in the
worker, fills the job's answer with facts. `tell` passes the gate again, and puts the facts into words.
"""
