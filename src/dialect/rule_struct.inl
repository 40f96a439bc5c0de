// Turns shaders/common and a model's shader into member functions of a C++ struct. They read a RuleInputs as the
// shaders read their uniforms and textures; shaders/sim/dialect.glsl is the GLSL side of this file.
//
// Include it in a namespace that defines the lane types Real, Int, Word and Mask, their functions, lookUp(),
// lookUpAmongEight() and rule_vector.inl. RULES_NAME names the struct. RULES_FILE, if defined, is the model's code.

#define precise
#define IN(Type) const Type&
#define INOUT(Type) Type&
#define OUT(Type) Type&
#define HAS(feature) ((POSSIBLE & (feature)) != 0 && (inputs.features & (feature)) != 0)
#define EXPLAIN(force) explained(#force, force)

/// Features outside POSSIBLE are compiled out.
template <int DIM, int STATE_WORDS = 0, std::uint32_t POSSIBLE = ~0U>
struct RULES_NAME {
    static constexpr int kDimensions = DIM;
    static constexpr int kStateWords = STATE_WORDS;
    using Vec = VectorOf<Real, DIM>;
    using IVec = VectorOf<Int, DIM>;
    using Position = VectorOf<Word, DIM>;

    const RuleInputs& inputs;
    const StepConstants& constants = *inputs.constants;
    const SearchLayout& search = *inputs.search;

    /// Guards work that changes no lane outside the mask.
    bool mayMatter(Mask mask) { return anyLane(mask); }

    [[nodiscard]] bool has(std::uint32_t feature) const { return HAS(feature); }

    template <class Type>
    Real tuned(Key<Type> row) {
        static_assert(!std::is_same_v<Key<Type>, key::VectorKey>,
                      "a vector reaches the rules through StepConstants");
        return Real(inputs.tuning[row.index]);
    }

    template <class Type>
    Real trait(Int species, Key<Type> row) {
        return HAS(FEATURE_SPECIES) ? lookUpAmongEight(inputs.traits[row.index].data(), species) : tuned(row);
    }

    [[nodiscard]] bool hasUniformsBySpecies() const { return HAS(FEATURE_SPECIES) && constants.ruleStride != 0; }

    Word uniformWordAt(Word tag, Int index) {
        const Int first = hasUniformsBySpecies() ? (this->speciesOf(tag) + 1) * Int(4 * constants.ruleStride) : Int(0);
        return lookUp(constants.ruleWords[0].data(), first + index);
    }

    Word uniformWord(Word tag, int index) {
        return hasUniformsBySpecies() ? uniformWordAt(tag, Int(index)) : Word(constants.ruleWords[index / 4][index % 4]);
    }

    Word fetchId(Int index) { return lookUp(inputs.ids, index); }

    Word fetchSlope(Int index) { return lookUp(inputs.slopes, index); }

    Word fetchHeight(Int index) { return lookUp(inputs.heights, index); }

    Word fetchField(Int cell, int word) { return lookUp(inputs.field + word, cell + cell); }

    Word fetchShape(Int index) { return lookUp(inputs.shape, index); }

    Word totalWord(int channel, int half) {
        return Word(static_cast<std::uint32_t>(inputs.totals[channel] >> (32 * half)));
    }

    const Vec& explained(const char* name, const Vec& force) {
        if constexpr (std::is_same_v<Real, float>) {
            Point vector{};
            std::copy_n(force.parts, DIM, vector.begin());
            if (inputs.explanation != nullptr) inputs.explanation->push_back({name, vector});
        }
        return force;
    }

#include "common/common.glsl"
#ifdef RULES_FILE
#include RULES_FILE
#endif

    /// Returns whether a model's gather() uses a pair. A model whose gather() has side effects must define heeds().
    template <class Model, class Senses>
    static Mask isHeeded(Model& model, const Senses& senses, const Pair& pair) {
        if constexpr (requires { model.heeds(senses, pair); }) {
            return model.heeds(senses, pair);
        } else {
            auto unused = model.noSums();
            return model.gather(unused, senses, pair);
        }
    }
};

#undef EXPLAIN
#undef HAS
#undef OUT
#undef INOUT
#undef IN
#undef precise
#undef RULES_NAME
