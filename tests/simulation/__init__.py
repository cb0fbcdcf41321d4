"""A whole board in one thread, on simulated time, where one seed always gives the same run.

What is real: the SQLite file, and each process's store, writer, switchboard and lease; each call,
and the watch that it keeps on a table; and every command of the matches, scores and players.
What is not: the clocks, the dice, the threads, the doorbell's UDP, the screens and Zilch's coach.
Callers give the commands that a screen would, and keep a diary of what they asked and were told.

    clock, process, machine     time; a process that can die inside a commit; the box they run on
    callers, tables, sysop      the people; with papers and browsing
    troubles                    crashes, locks, full disks, stopped processes and wrong clocks
    diary, umpire, lookout      auditors of what happens; those of what is stored are in faults/
    privacy                     the auditor of what callers are shown
    registrar, upkeep_audit     the auditors of the sysop's changes to the record
    run                         all of that, put together
    planted                     faults that the auditors must catch
"""
