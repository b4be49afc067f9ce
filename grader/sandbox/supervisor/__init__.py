"""The trusted side of the sandbox. Other packages import it through `api`."""
