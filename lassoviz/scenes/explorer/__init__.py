"""The figures of an explanation: every verdict, one case, and the two together."""
