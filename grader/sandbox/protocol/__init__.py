"""The protocol that supervisor and guest both run. Other packages import it through `api`."""
