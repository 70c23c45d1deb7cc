package provider

// framing is the tokens that a chat template puts around two messages and the reply.
const framing = 14

// Tokens estimates how many tokens text takes. Each service has its own tokenizer;
// this follows a small vocabulary, which cuts text finer than the large ones do.
func Tokens(text string) int {
	n := 0
	for len(text) > 0 {
		sort, size := piece(text)
		switch text = text[size:]; sort {
		case letter:
			n += 1 + size/8
		case other:
			n += size
		default:
			n += (size + 2) / 3
		}
	}
	return n
}

type byteSort int

const (
	other byteSort = iota // digits and all that is not ASCII, at a token a byte
	letter
	mark
	space
)

// piece measures the first run of one sort of byte. As in byte-pair tokenizers, a word
// or a run of marks takes in the space before it.
func piece(text string) (sort byteSort, size int) {
	sort, size = sortOf(text[0]), 1
	if text[0] == ' ' && len(text) > 1 && sortOf(text[1]) != other {
		sort = sortOf(text[1])
	}
	for size < len(text) && sortOf(text[size]) == sort {
		size++
	}
	return sort, size
}

func sortOf(b byte) byteSort {
	switch {
	case b >= 'a' && b <= 'z', b >= 'A' && b <= 'Z':
		return letter
	case b >= '0' && b <= '9', b > '~':
		return other
	case b <= ' ':
		return space
	}
	return mark
}

// Tokens estimates the input tokens of r, schema included.
func (r Request) Tokens() int {
	return framing + Tokens(r.Prefix) + Tokens(string(r.Schema)) + Tokens(r.Prompt)
}
