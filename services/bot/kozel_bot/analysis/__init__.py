"""Judges one choice by what its seat could know: the moves' values, and why one is better than another."""
