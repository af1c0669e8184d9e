"""A module for each page. Views parse, call a service and render; they know no rules."""
