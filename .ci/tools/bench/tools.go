//go:build unix

package main

import (
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"
)

// tool is one way to answer a task in the current folder.
type tool struct {
	name, program string
	args          func(task) []string
	input         func(task) string // nil if it reads none
	sort          toolSort
}

type toolSort int

const (
	indexer toolSort = iota // it keeps an index
	scanner                 // it reads everything for every task, which takes seconds
	grep                    // it only finds a name: the bar for warm answers
)

var peers = []tool{
	{"rg", "rg", func(t task) []string { return []string{"-l", t.name, "."} }, nil, grep},
	{"roust", "roust", func(t task) []string { return []string{t.words, "."} }, nil, indexer},
	{"semble", "semble", func(t task) []string { return []string{"search", t.words, "."} }, nil, indexer},
	{"probe", "probe", func(t task) []string { return []string{"search", "--max-tokens", "8192", plainWords(t.words), "."} }, nil, scanner},
	{"repomix", "repomix", func(task) []string { return []string{"--stdout"} }, nil, scanner},
	{"code2prompt", "code2prompt", func(task) []string { return []string{".", "--output-file", "-"} }, nil, scanner},
}

// plainWords keeps a task from being read as probe's query syntax.
func plainWords(task string) string {
	return strings.Join(strings.FieldsFunc(task, func(r rune) bool { return r != '_' && (r|32 < 'a' || r|32 > 'z') }), " ")
}

func (b *bench) ours(name string, args func(task) []string) tool {
	return tool{name: "ctxpan " + name, program: b.program, args: args}
}

func (b *bench) pack() tool {
	return b.ours("pack", func(t task) []string { return []string{"pack", "--budget", "8192", "--", t.words} })
}

func (b *bench) uses() tool {
	return b.ours("uses", func(t task) []string { return []string{"uses", t.name} })
}

func (b *bench) hook() tool {
	hook := b.ours("hook", func(task) []string { return []string{"hook"} })
	hook.input = func(t task) string {
		event, _ := json.Marshal(map[string]string{"hook_event_name": "UserPromptSubmit", "session_id": rand.Text(), "prompt": t.words})
		return string(event)
	}
	return hook
}

// beside returns some of our own tools, and then the peers of the given sorts.
func (b *bench) beside(ours []tool, sorts ...toolSort) []tool {
	return append(ours, slices.DeleteFunc(slices.Clone(b.peers), func(t tool) bool { return !slices.Contains(sorts, t.sort) })...)
}
