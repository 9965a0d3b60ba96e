package engine

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ctxpan/cache"
	"ctxpan/engine/output"
	"ctxpan/engine/retrieve"
	"ctxpan/engine/transcript"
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

// History is the answer to a search of past conversations.
type History struct {
	Grade       retrieve.Grade   `json:"grade"`
	Transcripts int              `json:"transcripts"`
	Turns       []transcript.Hit `json:"turns"`
}

// History searches the project's conversations with coding agents. It needs no index of the code.
func (e *Engine) History(ctx context.Context, query string, limit int) (History, error) {
	if limit < 1 {
		return History{}, errors.New("the limit must be 1 or more")
	}
	repo, err := git.Find(ctx, e.Root)
	if err != nil {
		return History{}, err
	}
	hits, transcripts, err := transcript.Search(ctx, slices.Compact([]string{e.Root, mainRoot(repo)}), query, limit, e.Settings.AllowSecrets...)
	history := History{retrieve.Poor, transcripts, append([]transcript.Hit{}, hits...)}
	for _, hit := range hits {
		if hit.Relevance >= 0.75 {
			history.Grade = retrieve.Good
		} else if hit.Relevance >= 0.4 && history.Grade == retrieve.Poor {
			history.Grade = retrieve.Ambiguous
		}
	}
	return history, err
}

// Outputs returns the store of long outputs.
func (e *Engine) Outputs() output.Store {
	limits := e.Settings.Agents
	return output.Store{
		Root: e.Root, Allowed: e.Settings.AllowSecrets,
		MaxAge: time.Duration(limits.OutputDays) * 24 * time.Hour, MaxBytes: int64(limits.OutputMegabytes) * 1e6,
	}
}

// TaskFromOutput adds the failure in a stored output to a task, which may be empty.
func (e *Engine) TaskFromOutput(ctx context.Context, task, id string) (string, error) {
	stored, err := e.Outputs().Open(id)
	if err != nil {
		return "", err
	}
	digest, err := stored.Digest(ctx)
	if err == nil && digest.Task() == "" {
		err = fmt.Errorf("output %s is empty", stored.ID)
	}
	return strings.TrimSpace(task + "\n" + digest.Task()), err
}
