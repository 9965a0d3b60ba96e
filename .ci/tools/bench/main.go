//go:build unix

// Command bench times ctxpan through each of its doors on copies of some repositories, in turn with whichever peers are on the PATH.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ctxpan/index/git"
)

func main() {
	program := flag.String("ctxpan", "./ctxpan", "the `program` to time")
	runs := flag.Int("runs", 7, "warm runs of each quick tool; the others, and cold runs, get one in three")
	limit := flag.Duration("limit", 3*time.Minute, "give up on a run after this long")
	rowNames := flag.String("rows", "first,cold,warm,long,keys,edit,moves", "the `rows` to measure, in order; index is one more, and needs no commits")
	peerNames := flag.String("peers", "rg,roust,semble,probe,repomix,code2prompt", "the `peers` to look for")
	flag.Parse()
	log.SetFlags(0)
	path, err := filepath.Abs(*program)
	wanted := strings.Split(*rowNames, ",")
	if err != nil || flag.NArg() == 0 || *runs < 1 || slices.ContainsFunc(wanted, func(name string) bool { return rows[name] == nil }) {
		flag.PrintDefaults()
		log.Fatal("usage: bench [flags] REPOSITORY...")
	}
	var found []tool
	for _, peer := range peers {
		_, err := exec.LookPath(peer.program)
		if err == nil && slices.Contains(strings.Split(*peerNames, ","), peer.name) {
			found = append(found, peer)
		}
	}
	for _, repo := range flag.Args() {
		b := bench{repo: repo, program: path, peers: found, runs: *runs, limit: *limit, tree: "tree"}
		if err := b.run(wanted); err != nil {
			log.Fatal(err)
		}
	}
}

// bench gives each program a clone and a home of its own.
type bench struct {
	repo    string
	program string // ctxpan's path
	peers   []tool
	runs    int
	limit   time.Duration
	scratch string
	tree    string // the name of the work tree in use
	tasks   []task // those not yet used
}

func (b *bench) run(wanted []string) (err error) {
	b.scratch, err = os.MkdirTemp("", "ctxpan-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	if !slices.Equal(wanted, []string{"index"}) {
		b.tasks, err = readTasks(context.Background(), b.repo, (len(wanted)+2)*b.runs+2)
		if err != nil {
			return err
		}
	}
	fmt.Printf("\n%s\n", b.repo)
	for _, name := range wanted {
		if err := rows[name](b); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// nextTask gives every run a new task, so that no cache of answers helps.
func (b *bench) nextTask() task {
	next := b.tasks[0]
	b.tasks = b.tasks[1:]
	return next
}

func (b *bench) dir(t tool, part string) string {
	return filepath.Join(b.scratch, filepath.Base(t.program), part)
}

// clone makes a program's clone, if it has none yet.
func (b *bench) clone(t tool) error {
	if _, err := os.Stat(b.dir(t, "tree")); err == nil {
		return nil
	}
	_, err := git.Run(context.Background(), ".", "clone", "--quiet", "--shared", "--", b.repo, b.dir(t, "tree"))
	return err
}

func (b *bench) command(ctx context.Context, t tool, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, t.program, args...)
	cmd.Dir = b.dir(t, b.tree)
	cmd.Env = append(os.Environ(), "CLAUDE_PROJECT_DIR=")
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "CTXPAN_CACHE_DIR", "CTXPAN_STATE_DIR"} {
		cmd.Env = append(cmd.Env, name+"="+b.dir(t, "home"))
	}
	return cmd
}
