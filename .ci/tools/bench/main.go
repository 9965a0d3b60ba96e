//go:build unix

// Command bench times whole ctxpan processes on copies of some repositories, in turn with whichever peers are on the PATH.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"ctxpan/engine"
	"ctxpan/index/git"
)

// tool is a program that answers a task in the current folder.
type tool struct {
	name    string
	args    func(task string) []string
	indexes bool
}

var peers = []tool{
	{"roust", func(task string) []string { return []string{task, "."} }, true},
	{"semble", func(task string) []string { return []string{"search", task, "."} }, true},
	{"probe", func(task string) []string { return []string{"search", "--max-tokens", "8192", plainWords(task), "."} }, false},
	{"repomix", func(string) []string { return []string{"--stdout"} }, false},
	{"code2prompt", func(string) []string { return []string{".", "--output-file", "-"} }, false},
}

// plainWords keeps a task from being read as probe's query syntax.
func plainWords(task string) string {
	return strings.Join(strings.FieldsFunc(task, func(r rune) bool { return r != '_' && (r|32 < 'a' || r|32 > 'z') }), " ")
}

func main() {
	program := flag.String("ctxpan", "./ctxpan", "the `program` to time")
	runs := flag.Int("runs", 7, "warm runs of each tool that indexes; the others, and cold runs, get one in three")
	limit := flag.Duration("limit", time.Minute, "give up on a run after this long")
	flag.Parse()
	log.SetFlags(0)
	path, err := filepath.Abs(*program)
	if err != nil || flag.NArg() == 0 {
		log.Fatal("usage: bench [flags] REPOSITORY...")
	}
	tools := []tool{{path, func(task string) []string { return []string{"pack", "--budget", "8192", "--", task} }, true}}
	for _, peer := range peers {
		if _, err := exec.LookPath(peer.name); err == nil {
			tools = append(tools, peer)
		}
	}
	for _, repo := range flag.Args() {
		b := bench{tools: tools, runs: *runs, limit: *limit, tree: "tree"}
		if err := b.run(repo); err != nil {
			log.Fatal(err)
		}
	}
}

// bench gives each tool a clone and a home of its own.
type bench struct {
	tools   []tool
	runs    int
	limit   time.Duration
	scratch string
	tree    string // the name of the work tree in use
}

func (b *bench) dir(t tool, part string) string {
	return filepath.Join(b.scratch, filepath.Base(t.name), part)
}

func (b *bench) run(repo string) (err error) {
	ctx := context.Background()
	b.scratch, err = os.MkdirTemp("", "ctxpan-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	for _, t := range b.tools {
		if _, err := git.Run(ctx, ".", "clone", "--quiet", "--shared", "--", repo, b.dir(t, "tree")); err != nil {
			return err
		}
	}
	tasks, err := readTasks(ctx, b.dir(b.tools[0], "tree"), 3*b.runs+3*((b.runs+2)/3))
	if err != nil {
		return err
	}
	next := func() task {
		tasks = append(tasks[1:], tasks[0])
		return tasks[0]
	}
	fmt.Printf("\n%s\n", repo)
	b.compare("no index", false, func() string { return next().subject }, func(t tool) error {
		return errors.Join(os.RemoveAll(b.dir(t, "home")), os.RemoveAll(b.dir(t, "tree/.roust")))
	})
	if err := b.printSize(ctx); err != nil {
		return err
	}
	b.compare("warm, short task", true, func() string { return next().subject }, nil)
	b.compare("warm, long task", true, func() string { return next().report }, nil)
	b.tools = slices.DeleteFunc(slices.Clone(b.tools), func(t tool) bool { return !t.indexes })
	b.compare("after an edit", true, func() string { return next().subject }, func(t tool) error { return appendLine(b.dir(t, "tree/"+tasks[0].file)) })
	back := 0
	b.compare("20 commits back", false, func() string {
		back += 20
		return next().subject
	}, func(t tool) error {
		_, err := git.Run(ctx, b.dir(t, "tree"), "checkout", "--quiet", "--force", fmt.Sprintf("origin/HEAD~%d", back))
		return err
	})
	b.compare("new work tree", false, func() string {
		b.tree += "+"
		return next().subject
	}, func(t tool) error {
		_, err := git.Run(ctx, b.dir(t, "tree"), "worktree", "add", "--quiet", "--detach", b.dir(t, b.tree))
		return err
	})
	return nil
}

func (b *bench) printSize(ctx context.Context) error {
	var status engine.Status
	out, err := b.command(ctx, b.tools[0], "status", "--json").Output()
	if err == nil {
		err = json.Unmarshal(out, &status)
	}
	fmt.Printf("%-22s %.1f MB, for %.1f MB of text in %d files\n", "index on disk", float64(status.IndexBytes)/1e6, float64(status.Bytes)/1e6, status.Files)
	return err
}

type sample struct {
	took time.Duration
	peak int64 // bytes
}

// compare runs the tools in turn, each round on a new task, and prints each one's median time and its peak memory.
func (b *bench) compare(label string, isWarm bool, task func() string, prepare func(tool) error) {
	samples, failures := make([][]sample, len(b.tools)), make([]error, len(b.tools))
	for round := range b.runs {
		if !isWarm && round%3 != 0 {
			continue
		}
		words := task()
		for i, t := range b.tools {
			if failures[i] != nil || !t.indexes && (!isWarm || round%3 != 0) {
				continue
			}
			if prepare != nil {
				failures[i] = prepare(t)
			}
			time.Sleep(50 * time.Millisecond) // as a person would; it also lets file times settle
			s, err := b.time(t, words)
			samples[i], failures[i] = append(samples[i], s), errors.Join(failures[i], err)
		}
	}
	var ours time.Duration
	for i, t := range b.tools {
		if failures[i] != nil {
			fmt.Printf("%-22s %-12s failed: %v\n", label, filepath.Base(t.name), failures[i])
		}
		if failures[i] != nil || samples[i] == nil {
			continue
		}
		slices.SortFunc(samples[i], func(a, b sample) int { return int(a.took - b.took) })
		median := samples[i][len(samples[i])/2].took
		peak := slices.MaxFunc(samples[i], func(a, b sample) int { return int(a.peak - b.peak) }).peak
		if i == 0 {
			ours = median
		}
		fmt.Printf("%-22s %-12s %8.0f ms %7.1f× %6d MB  (%d runs)\n", label, filepath.Base(t.name), median.Seconds()*1000, float64(median)/float64(ours), peak/1e6, len(samples[i]))
	}
}

func (b *bench) command(ctx context.Context, t tool, args ...string) *exec.Cmd {
	cmd, home := exec.CommandContext(ctx, t.name, args...), b.dir(t, "home")
	cmd.Dir = b.dir(t, b.tree)
	cmd.Env = append(os.Environ(), "HOME="+home, "XDG_CACHE_HOME="+home, "XDG_CONFIG_HOME="+home, "CTXPAN_CACHE_DIR="+home, "CTXPAN_STATE_DIR="+home)
	return cmd
}

func (b *bench) time(t tool, task string) (sample, error) {
	ctx, cancel := context.WithTimeout(context.Background(), b.limit)
	defer cancel()
	cmd := b.command(ctx, t, t.args(task)...)
	started := time.Now()
	err := cmd.Run()
	took := time.Since(started)
	if ctx.Err() != nil {
		return sample{}, fmt.Errorf("over %s", b.limit)
	}
	if err != nil && cmd.ProcessState.ExitCode() != 1 { // 1 is for finding nothing
		return sample{}, err
	}
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return sample{took, peak}, nil
}
