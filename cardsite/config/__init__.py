"""What the settings are made from: paths, data files, databases, storage and logs."""
