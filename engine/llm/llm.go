// Package llm asks a fast language model for advice on a search, through a chat endpoint or a command.
package llm

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"ctxpan/cache"
	"ctxpan/engine/config"
	"ctxpan/index/text"
)

const (
	maxReplyBytes = 1 << 20
	maxTerms      = 8
	maxFiles      = 5
	maxTries      = 50 // how many opening braces of a reply are tried as the start of its JSON
	keptFor       = 30 * 24 * time.Hour
)

// Client asks the model that the settings name.
type Client config.LLM

// Question is a prompt, and the paths that it lists.
type Question struct {
	Prompt string
	Paths  []string
}

// Advice is what is usable of a reply.
type Advice struct {
	Needless bool     // the task needs no code
	Terms    []string // single words
	Files    []string // listed paths, best first
}

func (c Client) replies() cache.Replies {
	return cache.Replies{Service: cache.Key(append([]string{"llm", c.URL, c.Model}, c.Command...)...), MaxAge: keptFor}
}

// Cached returns the advice that Ask once got for the same question.
func (c Client) Cached(q Question) (Advice, bool) {
	reply, _ := c.replies().Get(q.Prompt)
	advice, err := q.read(string(reply))
	return advice, err == nil
}

// Ask puts the question to the model, and stores a usable reply for Cached.
func (c Client) Ask(ctx context.Context, q Question) error {
	send := c.chat
	if len(c.Command) > 0 {
		send = c.run
	}
	reply, err := send(ctx, q.Prompt)
	if err == nil {
		_, err = q.read(reply)
	}
	if err != nil {
		return err
	}
	return c.replies().Put(q.Prompt, []byte(reply))
}

// read finds the last JSON in a reply. Small models wrap it in fences, drafts and courtesies, and some commands repeat the prompt.
func (q Question) read(reply string) (Advice, error) {
	reply = strings.Replace(reply, strings.TrimSpace(q.Prompt), "", 1)
	if _, answer, thought := strings.Cut(reply, "</think>"); thought {
		reply = answer
	}
	if strings.TrimSpace(reply) == "" {
		return Advice{}, errors.New("its reply was empty")
	}
	start := len(reply)
	for range maxTries {
		start = strings.LastIndexByte(reply[:start], '{')
		if start < 0 {
			break
		}
		var parsed struct {
			Needed       *bool
			Terms, Files []string
		}
		if json.NewDecoder(strings.NewReader(reply[start:])).Decode(&parsed) == nil && (parsed.Needed != nil || parsed.Terms != nil || parsed.Files != nil) {
			return q.validate(parsed.Needed == nil || *parsed.Needed, parsed.Terms, parsed.Files)
		}
	}
	return Advice{}, errors.New("its reply was not the JSON asked for")
}

var word = text.Pattern(`[\pL_][\pL\pN_]+`)

// validate keeps of a reply the single words, and the paths that the question listed.
func (q Question) validate(needed bool, terms, files []string) (advice Advice, err error) {
	const maxWordBytes = 64
	for _, term := range word().FindAllString(strings.Join(terms, " "), -1) {
		if len(advice.Terms) < maxTerms && len(term) <= maxWordBytes && !slices.Contains(advice.Terms, term) {
			advice.Terms = append(advice.Terms, term)
		}
	}
	for _, path := range files {
		path = strings.TrimPrefix(path, "./")
		if len(advice.Files) < maxFiles && slices.Contains(q.Paths, path) && !slices.Contains(advice.Files, path) {
			advice.Files = append(advice.Files, path)
		}
	}
	if len(files) > 0 && advice.Files == nil { // a model that invents every path invents its words too
		return Advice{}, errors.New("it chose no listed file")
	}
	// Small models often say that no code is needed, and then say what to look for.
	advice.Needless = !needed && advice.Files == nil && advice.Terms == nil
	return advice, nil
}
