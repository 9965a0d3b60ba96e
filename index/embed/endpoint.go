package embed

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"ctxpan/cache"
	"ctxpan/index/service"
	"ctxpan/index/text"
)

const (
	textsPerRequest = 32
	maxTextBytes    = 6000 // within the smallest hosted limit, whatever the text
	minTextBytes    = 200
	// A local server takes requests in turn, so more would only spend their timeouts in its queue.
	maxOpenRequests = 2
)

var openRequests = sync.OnceValue(func() chan struct{} { return make(chan struct{}, maxOpenRequests) })

// Endpoint is a server with OpenAI's embeddings API.
type Endpoint struct {
	URL     string // of the API, with or without /embeddings
	Model   string
	Key     string
	Timeout time.Duration // of each request
}

// ID names the server and its model.
func (e Endpoint) ID() string { return cache.Key(e.service().Address(), e.Model) }

func (e Endpoint) service() service.Endpoint {
	return service.Endpoint{Base: e.URL, Path: "/embeddings", Key: e.Key}
}

// Embed sends texts as they are: the caller has redacted them.
func (e Endpoint) Embed(ctx context.Context, texts []string) (vectors [][]float32, err error) {
	for batch := range slices.Chunk(texts, textsPerRequest) {
		inputs := make([]string, len(batch))
		for i, input := range batch {
			inputs[i] = cmp.Or(text.Clip(input, maxTextBytes), " ") // servers refuse an empty one
		}
		more, err := e.embedFitting(ctx, inputs)
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, more...)
	}
	return vectors, nil
}

var tooLong = text.Pattern(`(?i)too (large|long)|context (length|size)|maximum.*tokens`)

// embedFitting shortens only the texts that the server finds too long, so that no vector depends on its neighbours.
func (e Endpoint) embedFitting(ctx context.Context, inputs []string) ([][]float32, error) {
	vectors, err := e.request(ctx, inputs)
	switch {
	case err == nil || service.Busy(err) || !tooLong().MatchString(err.Error()):
		return vectors, err
	case len(inputs) > 1:
		first, err := e.embedFitting(ctx, inputs[:len(inputs)/2])
		if err != nil {
			return nil, err
		}
		second, err := e.embedFitting(ctx, inputs[len(inputs)/2:])
		return append(first, second...), err
	case len(inputs[0]) > minTextBytes:
		return e.embedFitting(ctx, []string{text.Clip(inputs[0], len(inputs[0])*2/3)})
	}
	return nil, err
}

func (e Endpoint) request(ctx context.Context, inputs []string) ([][]float32, error) {
	select {
	case openRequests() <- struct{}{}:
		defer func() { <-openRequests() }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	ctx, cancel := context.WithTimeoutCause(ctx, e.Timeout, fmt.Errorf("no answer in %v", e.Timeout))
	defer cancel()
	body, _ := json.Marshal(struct {
		Model string   `json:"model,omitzero"`
		Input []string `json:"input"`
	}{e.Model, inputs})
	reply, err := e.service().Post(ctx, body)
	if err != nil {
		return nil, err
	}
	return parseVectors(reply, len(inputs))
}

func parseVectors(reply []byte, count int) ([][]float32, error) {
	var parsed struct {
		Data []struct {
			Index     int       `json:"index"`
			Embedding []float32 `json:"embedding"`
		} `json:"data"`
	}
	errMalformed := errors.New("its answer is not one vector for each text")
	if json.Unmarshal(reply, &parsed) != nil || len(parsed.Data) != count {
		return nil, errMalformed
	}
	vectors := make([][]float32, count)
	for _, item := range parsed.Data {
		length := len(item.Embedding)
		if item.Index < 0 || item.Index >= count || vectors[item.Index] != nil || length == 0 || length > MaxDimensions || length != len(parsed.Data[0].Embedding) {
			return nil, errMalformed
		}
		vectors[item.Index] = item.Embedding
	}
	return vectors, nil
}
