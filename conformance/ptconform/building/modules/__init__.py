"""The parts of a module's file. None of this shares logic with ptref's writers."""
