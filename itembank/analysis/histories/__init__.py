"""Histories of answers: fitting a bank to them, and following each examinee's record."""
