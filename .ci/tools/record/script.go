package main

import "time"

// script is one real task on this repository, from the first letter to the second turn.
var script = []step{
	{awaited: " files", caption: "ctxpan", shown: time.Second},
	{keys: []string{"a copy over SSH"}, awaited: "lines packed", caption: "type a task: the results follow", shown: 1200 * time.Millisecond},
	{keys: []string{" moves the baseline unconfirmed"}, awaited: "unconfirmed", caption: "type a task: the results follow", shown: 3 * time.Second},
	{keys: []string{"Enter", "D", "ifarrived"}, awaited: "pins lines", caption: "D finds a definition anywhere, with a preview", shown: 3 * time.Second},
	{keys: []string{"Enter"}, awaited: "1 pin", caption: "enter pins it", shown: 2 * time.Second},
	{keys: []string{"u"}, awaited: "Uses of", caption: "u lists its uses", shown: 2500 * time.Millisecond},
	{keys: []string{"C-a", "Enter"}, awaited: " places in ", caption: "ctrl+a, enter pins them all", shown: 2 * time.Second},
	{keys: []string{"y"}, awaited: "the model has", caption: "y copies the pack", shown: 2500 * time.Millisecond},
	{
		edit:    [3]string{"ui/shell/deliver.go", "Did the copy arrive?", "Is it on your clipboard?"},
		awaited: "Follow-up", caption: "edit a file: the next copy is a follow-up", shown: 3500 * time.Millisecond,
	},
	{keys: []string{"3"}, awaited: "Since the last pack", caption: "3 shows what changed since the pack", shown: 3500 * time.Millisecond},
}
