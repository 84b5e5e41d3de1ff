// Each letter by itself, to learn whether a font has it.

#set document(date: datetime(year: 2000, month: 1, day: 1)) // PDF/A wants one.
#json(bytes(sys.inputs.data)).letters.join(" ")
