package prime

import (
	"bytes"
	"context"

	"ctxpan/index/git"
)

// withCRLF returns a blob as git checks it out where core.autocrlf is set.
func withCRLF(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")) }

// unfiltered returns a blob as it would be checked out at a path of repo, or nil if that would take a download or fails.
func unfiltered(ctx context.Context, repo git.Repo, path, id string, blob []byte) []byte {
	if pointer, isPointer := git.ParsePointer(blob); isPointer {
		if content, err := pointer.Read(repo); err == nil {
			return content
		}
	}
	content, err := git.Smudge(ctx, repo.Root, path, id)
	if _, isPointer := git.ParsePointer(content); isPointer || err != nil {
		return nil
	}
	return content
}
