// Package git runs the git command, shielded from settings that would change its answers.
package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"ctxpan/cache"
)

// Repo locates a project. Dir is empty for a folder that is not under git.
type Repo struct {
	Root      string
	Dir       string // this work tree's git directory
	CommonDir string // the one that all its work trees share
	Head      string // empty before the first commit
}

// Find returns the repository around dir, or dir itself as a plain folder.
func Find(ctx context.Context, dir string) (Repo, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = cache.RealPath(dir)
	}
	if err != nil {
		return Repo{}, err
	}
	out, err := Run(ctx, dir, "-c", "safe.bareRepository=explicit", "rev-parse",
		"--show-toplevel", "--absolute-git-dir", "--git-common-dir", "--revs-only", "HEAD")
	if err != nil {
		switch cause := err.Error(); {
		case strings.Contains(cause, "bare repository"), strings.Contains(cause, "must be run in a work tree"):
			return Repo{}, insideGitDir(dir)
		case strings.Contains(cause, "dubious ownership"):
			return Repo{}, fmt.Errorf("%w: another user owns it. If you trust them, add it to git's safe.directory", err)
		case errors.Is(err, exec.ErrNotFound), strings.Contains(cause, "not a git repository"):
			return Repo{Root: dir}, nil
		}
		return Repo{}, err
	}
	lines := strings.Split(out, "\n")
	if len(lines) < 4 {
		return Repo{}, cmp.Or(CheckVersion(ctx), fmt.Errorf("unexpected answer from git rev-parse: %q", out))
	}
	repo := Repo{Root: filepath.Clean(lines[0]), Dir: filepath.Clean(lines[1]), CommonDir: lines[2], Head: lines[3]}
	// A clone can hold a folder that is laid out as a bare repository, whose settings could name any work tree or command.
	// Git before 2.38 does not know safe.bareRepository, and so accepts such a folder.
	if below, err := filepath.Rel(repo.Dir, dir); err == nil && filepath.IsLocal(below) {
		return Repo{}, insideGitDir(dir)
	}
	if !filepath.IsAbs(repo.CommonDir) {
		repo.CommonDir = filepath.Join(dir, repo.CommonDir)
	}
	repo.Root, err = cache.RealPath(repo.Root)
	if err != nil {
		return Repo{}, err
	}
	repo.CommonDir, err = cache.RealPath(repo.CommonDir)
	return repo, err
}

func insideGitDir(dir string) error {
	return fmt.Errorf("%s is inside a bare repository or a .git folder: go to a work tree, or use --repo with its file:// URL", dir)
}

// Commit resolves a branch, tag or other revision to the id of a commit.
func Commit(ctx context.Context, dir, revision string) (string, error) {
	if !strings.HasPrefix(revision, "-") { // git would take it for an option
		if out, err := Run(ctx, dir, "rev-parse", "--verify", revision+"^{commit}"); err == nil {
			return strings.TrimSpace(out), nil
		}
	}
	return "", cmp.Or(ctx.Err(), fmt.Errorf("no commit %q in %s", revision, dir))
}

// Run returns what git prints when given args in dir.
func Run(ctx context.Context, dir string, args ...string) (string, error) {
	return Pipe(ctx, dir, "", args...)
}

// Pipe is Run with text for git's standard input. If git fails, the error comes with what it printed until then.
func Pipe(ctx context.Context, dir, input string, args ...string) (string, error) {
	var stdout, stderr strings.Builder
	cmd := command(ctx, dir, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err == nil:
		return stdout.String(), nil
	case stderr.Len() > 0:
		err = errors.New(causeIn(stderr.String()))
	}
	if cmd.ProcessState.ExitCode() == usageExitCode {
		err = cmp.Or(CheckVersion(ctx), err)
	}
	return stdout.String(), fmt.Errorf("git %s: %w", subcommand(args), err)
}

// Git exits with this code when it does not know an option.
const usageExitCode = 129

// causeIn picks the line of git's standard error that says why it failed. Warnings may come before it.
func causeIn(stderr string) string {
	lines := strings.Split(stderr, "\n")
	at := slices.IndexFunc(lines, func(line string) bool {
		return line != "" && !strings.HasPrefix(line, "warning: ") && !strings.HasPrefix(line, "hint: ")
	})
	return strings.TrimPrefix(lines[max(at, 0)], "fatal: ")
}

func subcommand(args []string) string {
	for args[0] == "-c" {
		args = args[2:]
	}
	return args[0]
}

// Records splits the output of a command that was run with -z.
func Records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

// Git sets these for its own hooks, where they would point us at the wrong tree or change what a path means.
var redirections = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
}

func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	// Git before 2.36 would take "core.fsmonitor=false" for a program to run.
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", dir, "-c", "core.fsmonitor="}, args...)...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(redirections, name)
	})
	cmd.Env = append(cmd.Env, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_TERMINAL_PROMPT=0")
	if !slices.Contains([]string{"clone", "fetch", "ls-remote"}, subcommand(args)) {
		// Nothing else may download. An old git ignores GIT_NO_LAZY_FETCH, but cannot fetch without a protocol.
		cmd.Env = append(cmd.Env, "GIT_ALLOW_PROTOCOL=none")
	}
	if subcommand(args) == "cat-file" {
		cmd.Env = append(cmd.Env, "GIT_LFS_SKIP_SMUDGE=1")
	}
	return cmd
}
