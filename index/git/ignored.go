package git

import (
	"context"
	"errors"
	"os/exec"
	"path"
	"strings"
)

// Ignored returns those of paths that the ignore rules of the repository at dir match, whether they are tracked or not.
func Ignored(ctx context.Context, dir string, paths []string) (ignored []string, err error) {
	// The "./" keeps a name that starts with a colon from being read as a pattern.
	out, err := Pipe(ctx, dir, "./"+strings.Join(paths, "\x00./")+"\x00", "check-ignore", "--no-index", "--stdin", "-z")
	if exit, failed := errors.AsType[*exec.ExitError](err); failed && exit.ExitCode() == 1 {
		return nil, nil // none matched
	}
	for _, name := range Records(out) {
		ignored = append(ignored, path.Clean(name))
	}
	return ignored, err
}
