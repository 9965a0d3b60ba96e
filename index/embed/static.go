package embed

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"ctxpan/cache"
	"ctxpan/index/terms"
)

// The files that make a model. Its config.json changes no cosine.
const (
	tokenizerFile = "tokenizer.json"
	weightsFile   = "model.safetensors"
)

const (
	imageLife     = 90 * 24 * time.Hour
	maxImageBytes = 1 << 30
)

// Static is a Model2Vec model: a text's vector is the sum of its tokens'.
type Static struct {
	header
	sections
	tokenizer *tokenizer
	mapped    cache.Mapped
	tallies   sync.Pool
}

// Open loads the model in a folder. The first time, that compiles it into the cache.
func Open(dir string) (*Static, error) {
	stamp, err := Stamp(dir)
	if err != nil {
		return nil, err
	}
	images, err := cache.Folder("models", imageVersion)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(images, cache.Key(stamp))
	if mapped, err := cache.Map(path); err == nil {
		if model, err := fromImage(mapped); err == nil {
			model.mapped = mapped
			return model, nil
		}
		mapped.Close()
	}
	tokenizerData, tokenizerErr := os.ReadFile(filepath.Join(dir, tokenizerFile))
	weightsData, weightsErr := os.ReadFile(filepath.Join(dir, weightsFile))
	if err := errors.Join(tokenizerErr, weightsErr); err != nil {
		return nil, err
	}
	image, err := compile(tokenizerData, weightsData)
	if err != nil {
		return nil, err
	}
	_ = cache.WriteFile(path, image) // without it, the next start compiles again
	cache.Expire(images, imageLife, maxImageBytes)
	return fromImage(image)
}

func fromImage(sealed []byte) (*Static, error) {
	image, intact := cache.Unseal(sealed)
	if !intact || len(image) < 4 {
		return nil, errors.New("the compiled model is damaged")
	}
	m, start := &Static{}, 4+binary.LittleEndian.Uint32(image)
	if err := json.Unmarshal(image[4:start], &m.header); err != nil {
		return nil, err
	}
	m.sections = m.header.sections(image[start:])
	m.tokenizer = newTokenizer(m.Rules, m.vocabulary)
	return m, nil
}

// Close releases the model, which must no longer be in use.
func (m *Static) Close() { m.mapped.Close() }

// ID names the model by the contents of its files.
func (m *Static) ID() string { return m.header.ID }

// In a plain sum, a long region would drown the few words that say where it is. They get fixed shares instead.
const placeWeight, namesWeight = 0.5, 0.3

// Embed embeds texts with their identifiers cut into words, since the tokenizer ignores case.
func (m *Static) Embed(_ context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = make([]float32, m.Dimensions)
		heading, content, _ := strings.Cut(text, "\n")
		if place, names, isPassage := strings.Cut(heading, "\t"); isPassage {
			m.add(vectors[i], place, placeWeight)
			m.add(vectors[i], names, namesWeight)
			text = content
		}
		m.add(vectors[i], text, 1)
	}
	return vectors, nil
}

// add adds the direction of text to sum, with the given length.
func (m *Static) add(sum []float32, text string, length float32) {
	vector := m.Vector(splitIdentifiers(text))
	var squares float32
	for _, x := range vector {
		squares += float32(x * x)
	}
	if squares == 0 {
		return
	}
	scale := length / float32(math.Sqrt(float64(squares)))
	for i, x := range vector {
		sum[i] += float32(scale * x)
	}
}

// scratch is the working space of one call to Vector.
type scratch struct {
	ids     []int32
	counts  []int32 // by id; all zero between calls
	factors []float32
}

// Vector points the way that the model2vec package's does, when that is not told to truncate.
func (m *Static) Vector(text string) []float32 {
	t, reused := m.tallies.Get().(*scratch)
	if !reused {
		t = &scratch{counts: make([]int32, m.Tokens)}
	}
	defer m.tallies.Put(t)
	t.ids, t.factors = m.tokenizer.appendIDs(t.ids[:0], text), t.factors[:0]
	// Code repeats its tokens, so each row is added once.
	distinct := t.ids[:0]
	for _, id := range t.ids {
		t.counts[id]++
		if t.counts[id] == 1 {
			distinct = append(distinct, id)
		}
	}
	for _, id := range distinct {
		t.factors, t.counts[id] = append(t.factors, float32(t.counts[id])*m.steps[id]), 0
	}
	sum := make([]float32, m.Dimensions)
	addRows(sum, m.rows, distinct, t.factors)
	return sum
}

// splitIdentifiers turns "parseHTTP_header" into "parse HTTP header".
func splitIdentifiers(text string) string {
	out := make([]byte, 0, len(text)+len(text)/8)
	for at := 0; at < len(text); {
		end, simple := at, true
		for ; end < len(text) && (isAlphanumeric(text[end]) || text[end] == '_'); end++ {
			simple = simple && text[end] >= 'a'
		}
		if simple {
			end = min(end+1, len(text))
			out = append(out, text[at:end]...)
		} else {
			first := len(out)
			for part := range terms.Parts(text[at:end]) {
				if len(out) > first || text[at] == '_' {
					out = append(out, ' ')
				}
				out = append(out, part...)
			}
		}
		at = end
	}
	return string(out)
}
