"""The ops of the adapter protocol. Each has calls, a model of the right answers, and a judge."""
