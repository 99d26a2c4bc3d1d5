"""The write_records op. Its judge parses the file itself, and shares no logic with ptref."""
