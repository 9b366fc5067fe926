"""Settings, the config file and the baseline."""
