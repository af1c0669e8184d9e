"""A folder for each feature. Views parse, call a service and render; they know no rules."""
