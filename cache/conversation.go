package cache

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"time"
)

const (
	conversationVersion = "1"
	conversationAge     = 30 * 24 * time.Hour // as long as Claude Code keeps one
)

// Conversation is what an agent has been told since its context was last cleared or compacted.
type Conversation struct {
	Told       []string // the keys of the items of briefs
	Transcript int64    // how many bytes of it have been searched for a compaction
}

// UpdateConversation lets change alter what is kept of a conversation, one process at a time.
// A damaged record counts as empty: the worst that follows is a repeat.
func UpdateConversation(ctx context.Context, id string, change func(*Conversation) error) error {
	base, err := Folder("conversations", conversationVersion)
	if err != nil {
		return err
	}
	dir := filepath.Join(base, Key(id))
	if err := os.Mkdir(dir, PrivateDir); err == nil { // old ones are cleared out only when a new one starts
		Expire(base, conversationAge, math.MaxInt64)
	}
	unlock, err := Lock(ctx, filepath.Join(dir, "lock"))
	if err != nil {
		return err
	}
	defer unlock()
	var conversation Conversation
	path := filepath.Join(dir, "told.json")
	earlier, _ := os.ReadFile(path)
	if err := json.Unmarshal(earlier, &conversation); err != nil {
		conversation = Conversation{}
	}
	if err := change(&conversation); err != nil {
		return err
	}
	stored, err := json.Marshal(conversation)
	if err != nil {
		return err
	}
	return WriteFile(path, stored)
}
