"""The rivals in bench/table-speed.ts. Finds the tables of some PDFs, and prints each file's as a line of JSON.

    python3 bench/table-peers.py pdfplumber|lattice|stream FILE...
"""
import json
import multiprocessing
import os
import sys

finder, *files = sys.argv[1:]

# The library is imported before the workers are forked, so that its start-up is paid once.
if finder == "pdfplumber":
    import pdfplumber

    def tables_of(file):
        with pdfplumber.open(file) as pdf:
            return [(page.page_number, rows) for page in pdf.pages for rows in page.extract_tables()]

else:
    import camelot

    def tables_of(file):
        return [(int(table.page), table.data) for table in camelot.read_pdf(file, pages="all", flavor=finder)]


def cells_of(rows):
    return [
        {"row": row, "column": column, "text": text}
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
        if text
    ]


def report(file):
    tables = [{"page": page, "cells": cells_of(rows)} for page, rows in tables_of(file)]
    return json.dumps({"file": file, "tables": tables})


cores = len(os.sched_getaffinity(0))
if cores == 1:
    print(*map(report, files), sep="\n")
else:
    pool = multiprocessing.get_context("fork").Pool(cores)
    print(*pool.imap_unordered(report, files), sep="\n")
    # The workers' CPU time is counted only if they are waited for.
    pool.close()
    pool.join()
