"""What has become of recent rings."""
