"""What makes ptref lazy, parallel and safe to interrupt. No format depends on any of it."""
