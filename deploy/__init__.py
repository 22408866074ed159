"""What deploying the site takes: the Lambda bundle and template, and nginx's settings."""
