// Package embed turns text into vectors: with a Model2Vec static model in this process, or through an endpoint.
package embed

import "context"

// Embedder gives similar texts vectors that point the same way. It is safe for concurrent use.
type Embedder interface {
	// ID differs whenever the vectors could.
	ID() string
	// Embed returns one vector for each text, all of one length.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// Passage is the text to embed for a region: a line with its file and the names around it, then its own.
func Passage(place, names, content string) string { return place + "\t" + names + "\n" + content }
