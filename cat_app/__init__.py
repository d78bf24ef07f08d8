"""The Centiban site: settings, URLs, and an app for each job."""
