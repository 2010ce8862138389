"""What can be built: the surviving stat blocks, our stand-ins and a GM's own."""
