#!/usr/bin/env python
from studyserver.cli import main

if __name__ == "__main__":
    main()
