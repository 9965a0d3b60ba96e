package vectors

import (
	"context"

	"ctxpan/index/embed"
	"ctxpan/index/text"
)

// Passage is lines of a file that need not be in any index.
type Passage struct {
	Path  string
	File  text.Lines
	Lines text.Range
}

// ComparePassages returns the cosine of query with each passage. Their vectors are not stored.
func (e *Embedding) ComparePassages(ctx context.Context, query string, passages []Passage) ([]float32, error) {
	texts, screened := make([]string, len(passages)), map[string]text.Lines{}
	for i, passage := range passages {
		file, isKnown := screened[passage.Path]
		if !isKnown { // as a whole, since a secret may be known by lines outside the passage
			file = text.NewLines(e.screen(passage.Path, passage.File.Text))
			screened[passage.Path] = file
		}
		texts[i] = file.Slice(passage.Lines)
	}
	embedded, err := e.embed(ctx, []string{query}, texts)
	if err != nil {
		return nil, err
	}
	prepared, row, cosines := embed.NewQuery(embedded[0]), make([]byte, len(embedded[0])), make([]float32, len(texts))
	for i, vector := range embedded[1:] {
		if len(vector) != len(row) {
			return nil, ErrOtherModel
		}
		prepared.Cosines(cosines[i:i+1], row, []float32{embed.Compress(row, vector)})
	}
	return cosines, nil
}
