package engine

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ctxpan/engine/glob"
	"ctxpan/engine/retrieve"
	"ctxpan/index/listing"
	"ctxpan/index/text"
)

var pinnedLines = text.Pattern(`^(.+):(\d+)(?:-(\d+))?$`)

// ParsePin reads PATH, PATH:LINE or PATH:FROM-TO, as the user typed it.
func (e *Engine) ParsePin(written string) (retrieve.Pin, error) {
	var pin retrieve.Pin
	name := written
	if match := pinnedLines().FindStringSubmatch(written); match != nil && e.existing(written) == "" {
		name = match[1]
		pin.Lines.Start, _ = strconv.Atoi(match[2])
		if pin.Lines.End = pin.Lines.Start; match[3] != "" {
			pin.Lines.End, _ = strconv.Atoi(match[3])
		}
		if pin.Lines.Start < 1 || pin.Lines.End < pin.Lines.Start {
			return pin, fmt.Errorf("cannot pin %s: lines count from 1, and FROM must not be after TO", written)
		}
	}
	var err error
	if pin.Path, err = e.Locate(name); err != nil {
		return pin, fmt.Errorf("cannot pin %w", err)
	}
	return pin, nil
}

// Locate turns a path as the user typed it, from where they are or from the root, into one from the root.
func (e *Engine) Locate(written string) (string, error) {
	absolute := e.existing(written)
	if absolute == "" {
		return "", fmt.Errorf("%s: no such file", written)
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(absolute)); err == nil {
		absolute = filepath.Join(dir, filepath.Base(absolute))
	}
	name, inside := listing.Within(e.Root, absolute)
	if !inside {
		return "", fmt.Errorf("%s: it is outside the repository", written)
	}
	return name, nil
}

// Anchor reads a glob from where the user is, if it starts with a path that exists there.
func (e *Engine) Anchor(pattern string) string {
	base, rest := doublestar.SplitPattern(pattern)
	if !strings.ContainsAny(rest, glob.Signs) {
		base, rest = pattern, ""
	}
	isPath := strings.Contains(strings.TrimSuffix(pattern, "/"), "/") || pattern == "." || pattern == ".."
	name, err := e.Locate(base)
	if err != nil || !isPath || e.Dir == e.Root && !filepath.IsAbs(pattern) {
		return pattern
	}
	return strings.TrimSuffix(path.Join(glob.Exactly(name), rest), "/") + "/"
}

func (e *Engine) existing(written string) string {
	candidates := []string{filepath.Join(e.Dir, written), filepath.Join(e.Root, written)}
	if filepath.IsAbs(written) {
		candidates = []string{filepath.Clean(written)}
	}
	for _, candidate := range candidates {
		if _, err := os.Lstat(candidate); err == nil && written != "" {
			return candidate
		}
	}
	return ""
}
