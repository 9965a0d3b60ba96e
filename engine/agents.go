package engine

import (
	"errors"
	"path/filepath"
	"strings"

	"ctxpan/cache"
	"ctxpan/index"
	"ctxpan/index/git"
)

// The beginnings of the names of agents' baselines. The conversation's id follows the first, and the server's the second.
const (
	ClaudeBaseline = "claude-"
	ServerBaseline = "mcp-"
)

// RestartConversation makes the next prime full for an agent that has just forgotten, or never saw, the last one.
// A server cannot tell which conversation it serves, so all of theirs restart.
func (e *Engine) RestartConversation(id string) error {
	store, err := cache.OpenBaselines(e.Root)
	if err != nil {
		return err
	}
	for _, name := range store.Names() {
		if name == ClaudeBaseline+id || name == ClaudeBaseline || strings.HasPrefix(name, ServerBaseline) {
			err = errors.Join(err, store.Remove(name))
		}
	}
	return err
}

// Indexed reports whether there is an index, however old. Call it before any other method.
func (e *Engine) Indexed() bool { return index.Exists(e.repo) }

// mainRoot is the root of the repository's main work tree, after which agents name what they keep.
func mainRoot(repo git.Repo) string {
	if filepath.Base(repo.CommonDir) == ".git" {
		return filepath.Dir(repo.CommonDir)
	}
	return repo.Root
}
