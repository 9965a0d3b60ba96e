// Package git runs the git command, shielded from settings that would change its answers.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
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
	// A clone can hold a folder that is laid out as a bare repository, whose settings could name any work tree or command.
	out, err := Run(ctx, dir, "-c", "safe.bareRepository=explicit", "rev-parse", "--path-format=absolute",
		"--show-toplevel", "--git-dir", "--git-common-dir", "--revs-only", "HEAD")
	if err != nil {
		switch cause := err.Error(); {
		case strings.Contains(cause, "bare repository"):
			return Repo{}, fmt.Errorf("%s is inside a bare repository or a .git folder: go to a work tree, or use --repo with its file:// URL", dir)
		case strings.Contains(cause, "dubious ownership"):
			return Repo{}, fmt.Errorf("%w: another user owns it. If you trust them, add it to git's safe.directory", err)
		case !errors.Is(err, exec.ErrNotFound) && !strings.Contains(cause, "not a git repository"):
			return Repo{}, err
		}
		if dir, err = filepath.Abs(dir); err == nil {
			dir, err = filepath.EvalSymlinks(dir)
		}
		return Repo{Root: dir}, err
	}
	lines := strings.Split(out, "\n")
	if len(lines) < 4 {
		return Repo{}, fmt.Errorf("unexpected answer from git rev-parse: %q", out)
	}
	return Repo{filepath.Clean(lines[0]), filepath.Clean(lines[1]), filepath.Clean(lines[2]), lines[3]}, nil
}

// Commit resolves a branch, tag or other revision to the id of a commit.
func Commit(ctx context.Context, dir, revision string) (string, error) {
	out, err := Run(ctx, dir, "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("no commit %q in %s", revision, dir)
	}
	return strings.TrimSpace(out), err
}

// Run returns what git prints when given args in dir.
func Run(ctx context.Context, dir string, args ...string) (string, error) {
	return Pipe(ctx, dir, "", args...)
}

// Pipe is Run with text for git's standard input.
func Pipe(ctx context.Context, dir, input string, args ...string) (string, error) {
	var stdout strings.Builder
	var stderr bytes.Buffer
	cmd := command(ctx, dir, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	err := cmd.Run()
	for args[0] == "-c" {
		args = args[2:]
	}
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err == nil:
		return stdout.String(), nil
	case stderr.Len() == 0:
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	cause, _, _ := strings.Cut(strings.TrimPrefix(stderr.String(), "fatal: "), "\n")
	return "", fmt.Errorf("git %s: %s", args[0], cause)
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
	cmd := exec.CommandContext(ctx, "git", append([]string{"-C", dir, "-c", "core.fsmonitor=false"}, args...)...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(redirections, name)
	})
	cmd.Env = append(cmd.Env, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_TERMINAL_PROMPT=0")
	return cmd
}
