package engine

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ctxpan/engine/glob"
	"ctxpan/engine/retrieve"
	"ctxpan/index/listing"
	"ctxpan/index/text"
)

var pinnedLines = text.Pattern(`^(.+)(?::|#L)(\d+)(?:-L?(\d+))?$`)

// ParsePin reads PATH, PATH:LINE or PATH:FROM-TO, as the user typed it, or PATH#LFROM-LTO, as editors and forges copy it.
func (e *Engine) ParsePin(written string) (retrieve.Pin, error) {
	var pin retrieve.Pin
	name := written
	if match := pinnedLines().FindStringSubmatch(written); match != nil && e.existing(written) == "" && e.existing(match[1]) != "" {
		name = match[1]
		pin.Lines.Start, _ = strconv.Atoi(match[2])
		pin.Lines.End, _ = strconv.Atoi(cmp.Or(match[3], match[2]))
		if pin.Lines.Start < 1 || pin.Lines.End < pin.Lines.Start {
			return pin, fmt.Errorf("cannot pin %s: lines count from 1, and FROM must not be after TO", written)
		}
	}
	located, err := e.Locate(name)
	if err != nil {
		return pin, fmt.Errorf("cannot pin %w", err)
	}
	pin.Path = located
	return pin, nil
}

// Locate turns a path as the user typed it, from where they are or from the root, into one from the root.
func (e *Engine) Locate(written string) (string, error) {
	absolute := e.existing(written)
	if absolute == "" {
		return "", fmt.Errorf("%s: %w", written, errNoSuchFile)
	}
	name, inside := listing.Resolve(e.Root, absolute)
	if !inside {
		return "", fmt.Errorf("%s: it is outside the repository", written)
	}
	return name, nil
}

// Anchor reads a glob from where the user is, if it starts with a path that exists there. That path is taken literally.
func (e *Engine) Anchor(pattern string) string {
	pattern = filepath.ToSlash(pattern) // on Windows a backslash parts folders, and escapes nothing
	base, rest := e.splitAtGlob(pattern)
	name, err := e.Locate(base)
	isPath := strings.Contains(strings.TrimSuffix(pattern, "/"), "/") || pattern == "." || pattern == ".."
	switch {
	case err != nil:
		return pattern
	case !isPath && rest == "" && strings.EqualFold(path.Base(name), pattern): // in the case that it has on disk
		return glob.Escape(path.Base(name))
	case !isPath && rest == "": // a name matches at any depth
		return glob.Escape(pattern)
	case !isPath || e.Dir == e.Root && glob.Escape(name) == path.Clean(base):
		return pattern
	}
	return strings.TrimSuffix(path.Join(glob.Exactly(name), rest), "/") + "/"
}

// AnchorAtRoot is Anchor for a glob that is written from the root, wherever the user is.
func (e *Engine) AnchorAtRoot(pattern string) string {
	atRoot := Engine{Root: e.Root, Dir: e.Root}
	return atRoot.Anchor(pattern)
}

// splitAtGlob cuts a pattern before its first part that has a glob's signs and names nothing that exists.
func (e *Engine) splitAtGlob(pattern string) (base, rest string) {
	parts := strings.Split(pattern, "/")
	for i, part := range parts {
		if strings.ContainsAny(part, glob.Signs) && e.existing(strings.Join(parts[:i+1], "/")) == "" {
			rest = strings.Join(parts[i:], "/")
			return cmp.Or(strings.TrimSuffix(pattern, rest), "."), rest
		}
	}
	return pattern, ""
}

// existing returns the absolute path of what written names, or nothing. An exact spelling wins over one with other accents.
func (e *Engine) existing(written string) string {
	if written == "" {
		return ""
	}
	candidates := e.candidates(written)
	for _, candidate := range candidates {
		if _, err := os.Lstat(candidate); err == nil {
			return candidate
		}
	}
	for _, candidate := range candidates {
		if found := respelled(candidate); found != "" {
			return found
		}
	}
	return ""
}

// candidates returns the absolute paths that written may mean: from where the user is, or else from the root.
func (e *Engine) candidates(written string) []string {
	if filepath.IsAbs(written) {
		return []string{filepath.Clean(written)}
	}
	return []string{filepath.Join(e.Dir, written), filepath.Join(e.Root, written)}
}

// respelled finds the one path on disk that differs from an absolute path only in its accents, or in how they are encoded.
func respelled(absolute string) string {
	if _, err := os.Lstat(absolute); err == nil {
		return absolute
	}
	if filepath.Dir(absolute) == absolute {
		return ""
	}
	dir := respelled(filepath.Dir(absolute))
	entries, _ := os.ReadDir(dir)
	for _, spell := range []func(string) string{text.Compose, text.Fold} {
		wanted := spell(filepath.Base(absolute))
		alike := slices.DeleteFunc(slices.Clone(entries), func(entry os.DirEntry) bool { return spell(entry.Name()) != wanted })
		if len(alike) == 1 {
			return filepath.Join(dir, alike[0].Name())
		}
	}
	return ""
}
