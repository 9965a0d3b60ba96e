package git

import (
	"context"
	"path/filepath"
	"strconv"
	"strings"

	"ctxpan/index/text"
)

// Filtered returns those of paths whose checkout differs from their blob in more than line ends, as with Git LFS or git-crypt.
func Filtered(ctx context.Context, dir string, paths []string) (map[string]bool, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	out, err := Pipe(ctx, dir, strings.Join(paths, "\x00")+"\x00", "check-attr", "--stdin", "-z", "filter", "ident", "working-tree-encoding")
	filtered := map[string]bool{}
	for fields := strings.Split(out, "\x00"); len(fields) >= 3; fields = fields[3:] { // path, attribute, value
		if value := fields[2]; value != "unspecified" && value != "unset" {
			filtered[fields[0]] = true
		}
	}
	return filtered, err
}

// Smudge returns a blob as git would check it out at path. Git LFS is told to download nothing, so its pointer may come back.
func Smudge(ctx context.Context, dir, path, id string) ([]byte, error) {
	out, err := Run(ctx, dir, "cat-file", "--filters", "--path="+path, id)
	return []byte(out), err
}

// Pointer is what Git LFS commits in place of a file.
type Pointer struct {
	SHA256 string
	Size   int64
}

const maxPointerBytes = 1024

var pointerLines = text.Pattern(`\Aversion https://git-lfs\.github\.com/spec/v1\r?\n(?:ext-.*\n)*oid sha256:([0-9a-f]{4,})\r?\nsize (\d+)`)

// ParsePointer reads a blob as a pointer, if it is one.
func ParsePointer(data []byte) (pointer Pointer, isPointer bool) {
	if len(data) > maxPointerBytes {
		return pointer, false
	}
	match := pointerLines().FindSubmatch(data)
	if match == nil {
		return pointer, false
	}
	size, err := strconv.ParseInt(string(match[2]), 10, 64)
	return Pointer{SHA256: string(match[1]), Size: size}, err == nil
}

// Read returns the content from the local store of Git LFS in repo.
func (p Pointer) Read(repo Repo) ([]byte, error) {
	return text.ReadFile(filepath.Join(repo.CommonDir, "lfs", "objects", p.SHA256[:2], p.SHA256[2:4], p.SHA256))
}
