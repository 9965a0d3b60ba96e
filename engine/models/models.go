// Package models finds, pulls and runs the embedding model that the user has chosen.
package models

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ctxpan/cache"
	"ctxpan/engine/config"
	"ctxpan/engine/guard"
	"ctxpan/index"
	"ctxpan/index/embed"
	"ctxpan/index/text"
	"ctxpan/index/vectors"
)

const (
	// Default is what is pulled when no other is named.
	Default = "minishlab/potion-code-16M-v2"

	modelVariable = "CTXPAN_MODEL"
	modelOff      = "off"
)

// Model is the source of embeddings that the user has chosen. Finding it loads nothing.
type Model struct {
	Name  string // for the user
	Stamp string // differs whenever its vectors could

	dir      string
	endpoint *embed.Endpoint
	prefixes vectors.Prefixes
}

// Find returns the model that CTXPAN_MODEL names, or else the settings, or else the last one pulled.
// It returns nil if there is none, with an error only if one was named.
func Find(settings config.Model) (*Model, error) {
	name := namedModel(settings)
	switch {
	case name == modelOff:
		return nil, nil
	case settings.Endpoint != "" && os.Getenv(modelVariable) == "":
		return servedModel(settings), nil
	case name == "":
		model, _ := staticModel(lastPulled())
		return model, nil
	}
	return staticModel(name)
}

func namedModel(settings config.Model) string {
	name := settings.Name
	// A relative folder in the settings starts at their file, and not in whichever project is open.
	if dir, err := config.UserDir(); err == nil && name != "" && name != modelOff && !embed.IsName(name) && !filepath.IsAbs(cache.ExpandHome(name)) {
		name = filepath.Join(dir, name)
	}
	return cmp.Or(os.Getenv(modelVariable), name)
}

func servedModel(settings config.Model) *Model {
	endpoint := embed.Endpoint{URL: settings.Endpoint, Model: settings.Served, Key: os.Getenv(settings.KeyEnv), Timeout: time.Duration(settings.Timeout) * time.Second}
	name := cmp.Or(settings.Served, "the model")
	if address, err := url.Parse(settings.Endpoint); err == nil {
		name += " at " + address.Host
	}
	prefixes := prefixesOf(settings)
	return &Model{Name: name, Stamp: cache.Key(endpoint.ID(), prefixes.Query, prefixes.Document), endpoint: &endpoint, prefixes: prefixes}
}

// prefixesOf returns those that the settings give, or else those that the served model was trained with.
func prefixesOf(settings config.Model) vectors.Prefixes {
	var usual vectors.Prefixes
	if strings.Contains(strings.ToLower(settings.Served), "nomic-embed-text") {
		usual = vectors.Prefixes{Query: "search_query: ", Document: "search_document: "}
	}
	return vectors.Prefixes{Query: *cmp.Or(settings.QueryPrefix, &usual.Query), Document: *cmp.Or(settings.DocumentPrefix, &usual.Document)}
}

// staticModel finds a model by its name on the hub or by its folder.
// A name is never tried as a folder, since the project could then supply one.
func staticModel(name string) (*Model, error) {
	dir, found := embed.UserHub().Find(name)
	if !found && embed.IsName(name) {
		return nil, fmt.Errorf("the model %s is not here: run `ctxpan model pull %[1]s`, or start a folder's path with ./", name)
	} else if !found {
		dir, _ = filepath.Abs(cache.ExpandHome(name))
	}
	stamp, err := embed.Stamp(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot use the model in %s: %w", name, err)
	}
	return &Model{Name: name, Stamp: stamp, dir: dir}, nil
}

func pulledRecord() (string, error) {
	dir, err := cache.Dir()
	return filepath.Join(dir, "model-v1"), err
}

// lastPulled is the default until something is pulled, since another program may have fetched that.
func lastPulled() string {
	var name []byte
	if record, err := pulledRecord(); err == nil {
		name, _ = os.ReadFile(record)
	}
	return cmp.Or(string(name), Default)
}

// Open loads the model. The embedding must not be used after release.
func (m *Model) Open() (embedding vectors.Embedding, release func(), err error) {
	if m.endpoint != nil {
		return vectors.Embedding{Embedder: m.endpoint, Prefixes: m.prefixes, Screen: redact}, func() {}, nil
	}
	static, err := embed.Open(m.dir)
	if err != nil {
		return embedding, nil, err
	}
	return vectors.Embedding{Embedder: static}, static.Close, nil
}

func redact(path string, lines text.Lines) string {
	redacted, _ := guard.RedactLines(path, lines, lines.All())
	return redacted
}

// Compare loads the model, embeds whatever of snapshot passes only and is new, and compares query with every region.
func (m *Model) Compare(ctx context.Context, snapshot *index.Snapshot, query string, only func(*index.File) bool, observer index.Observer) (comparison vectors.Comparison, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot use %s: %w", text.VisibleLine(m.Name), err)
		}
	}()
	embedding, release, err := m.Open()
	if err != nil {
		return comparison, err
	}
	defer release()
	embedding.Only, embedding.Observer = only, observer
	compare := func() (vectors.Comparison, error) {
		embedded, err := vectors.Open(ctx, snapshot, embedding)
		if err != nil {
			return comparison, err
		}
		defer embedded.Close()
		return embedded.Compare(ctx, query)
	}
	comparison, err = compare()
	if errors.Is(err, vectors.ErrOtherModel) {
		return compare()
	}
	return comparison, err
}

// IsServed reports whether texts leave the process to be embedded.
func (m *Model) IsServed() bool { return m.endpoint != nil }

// Capacity is how many passages the model can compare while a prompt waits.
func (m *Model) Capacity() int {
	const oneRequest, inProcess = 31, 2000
	if m.IsServed() {
		return oneRequest
	}
	return inProcess
}

// ComparePassages loads the model, and returns the cosine of query with each passage.
func (m *Model) ComparePassages(ctx context.Context, query string, passages []vectors.Passage) ([]float32, error) {
	if len(passages) == 0 {
		return nil, nil
	}
	embedding, release, err := m.Open()
	if err != nil {
		return nil, err
	}
	defer release()
	return embedding.ComparePassages(ctx, query, passages)
}

// Suggestion returns the model that a pull would put to use, or "" if one is in use or none is wanted.
func Suggestion(settings config.Model) string {
	name := cmp.Or(namedModel(settings), Default)
	if model, _ := Find(settings); model != nil || !embed.IsName(name) {
		return ""
	}
	return name
}

// Pull fetches a model from the hub, or checks one in a folder, and makes it the one to use unless another is named.
// Without a name, it is the one that CTXPAN_MODEL or the settings name, or else the default. Progress is in bytes.
func Pull(ctx context.Context, settings config.Model, name string, progress func(done, total int64)) (*Model, error) {
	if named := namedModel(settings); name == "" && named != modelOff {
		name = named
	}
	name = cmp.Or(name, Default)
	if !embed.IsName(name) {
		name, _ = filepath.Abs(cache.ExpandHome(name))
		if info, err := os.Stat(name); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s is not a folder, and a model on the hub is named OWNER/NAME", name)
		}
	} else if _, err := embed.UserHub().Pull(ctx, name, progress); err != nil {
		return nil, fmt.Errorf("cannot pull %s: %w", name, err)
	}
	model, err := staticModel(name)
	if err != nil {
		return nil, err
	}
	_, release, err := model.Open()
	if err != nil {
		return nil, fmt.Errorf("cannot use the model in %s: %w", name, err)
	}
	release()
	record, err := pulledRecord()
	if err == nil {
		err = cache.WriteFile(record, []byte(name))
	}
	return model, err
}
