//go:build unix

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"ctxpan/engine"
	"ctxpan/index/git"
)

var rows = map[string]func(*bench) error{
	"first": (*bench).firstRows,
	"cold":  (*bench).cold,
	"index": (*bench).index,
	"warm":  (*bench).warm,
	"long":  (*bench).long,
	"keys":  (*bench).keys,
	"edit":  (*bench).edit,
	"moves": (*bench).moves,
}

func (b *bench) eraseIndex(t tool, _ task) error {
	return errors.Join(os.RemoveAll(b.dir(t, "home")), os.RemoveAll(b.dir(t, "tree/.roust")))
}

func (b *bench) cold() error {
	b.compare(comparison{label: "no index", tools: b.beside([]tool{b.pack()}, indexer, scanner), task: b.nextTask, prepare: b.eraseIndex, isSlow: true})
	return b.printSize()
}

// index builds an index once, for its peak memory.
func (b *bench) index() error {
	once := *b
	once.runs = 1
	index := b.ours("index", func(task) []string { return []string{"index"} })
	once.compare(comparison{label: "indexing", tools: []tool{index}, task: func() task { return task{} }, prepare: b.eraseIndex})
	return b.printSize()
}

func (b *bench) warm() error {
	tools := b.beside([]tool{b.pack(), b.uses(), b.hook()}, grep, indexer, scanner)
	b.compare(comparison{label: "warm, short task", tools: tools, task: b.nextTask})
	return nil
}

func (b *bench) long() error {
	b.compare(comparison{label: "warm, long task", tools: b.beside([]tool{b.pack(), b.hook()}, grep, indexer, scanner), task: func() task {
		next := b.nextTask()
		next.words = next.report
		return next
	}})
	return nil
}

func (b *bench) edit() error {
	b.compare(comparison{label: "after an edit", tools: b.beside([]tool{b.pack()}, indexer), task: b.nextTask, prepare: func(t tool, next task) error {
		return appendLine(b.dir(t, b.tree+"/"+next.file))
	}})
	return nil
}

func (b *bench) moves() error {
	ctx, back := context.Background(), 0
	c := comparison{label: "20 commits back", tools: b.beside([]tool{b.pack()}, indexer), isSlow: true}
	c.task = func() task {
		back += 20
		return b.nextTask()
	}
	c.prepare = func(t tool, _ task) error {
		_, err := git.Run(ctx, b.dir(t, "tree"), "checkout", "--quiet", "--force", fmt.Sprintf("origin/HEAD~%d", back))
		return err
	}
	b.compare(c)

	c.label = "new work tree"
	c.task = func() task {
		b.tree += "+"
		return b.nextTask()
	}
	c.prepare = func(t tool, _ task) error {
		_, err := git.Run(ctx, b.dir(t, "tree"), "worktree", "add", "--quiet", "--detach", b.dir(t, b.tree))
		return err
	}
	b.compare(c)
	b.tree = "tree"
	return nil
}

func (b *bench) printSize() error {
	var status engine.Status
	out, err := b.command(context.Background(), b.pack(), "status", "--json").Output()
	if err == nil {
		err = json.Unmarshal(out, &status)
	}
	fmt.Printf("%-22s %.1f MB, for %.1f MB of text in %d files\n", "index on disk", float64(status.IndexBytes)/1e6, float64(status.Bytes)/1e6, status.Files)
	return err
}
