package prime

import (
	"bytes"
	"context"
	"os"

	"ctxpan/index/git"
)

// blob is a file in a commit.
type blob struct {
	id          string
	size        int64
	isSubmodule bool
}

// listTree returns a commit's regular files and submodules.
func listTree(ctx context.Context, dir, commit string) (map[string]blob, error) {
	entries, err := git.ListTree(ctx, dir, commit)
	blobs := map[string]blob{}
	for _, entry := range entries {
		if entry.Mode != git.LinkMode {
			blobs[entry.Path] = blob{entry.ID, entry.Size, entry.Mode == git.SubmoduleMode}
		}
	}
	return blobs, err
}

// blobReader starts git only if a blob is asked for.
type blobReader struct {
	ctx     context.Context
	dir     string
	objects *git.Objects
}

func (r *blobReader) read(id string) ([]byte, error) {
	if id == "" {
		return nil, os.ErrNotExist
	}
	if r.objects == nil {
		objects, err := git.OpenObjects(r.ctx, r.dir)
		if err != nil {
			return nil, err
		}
		r.objects = objects
	}
	return r.objects.Read(id)
}

func (r *blobReader) close() {
	if r.objects != nil {
		_ = r.objects.Close() // it was only read
	}
}

// withCRLF returns a blob as git checks it out where core.autocrlf is set.
func withCRLF(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")) }
