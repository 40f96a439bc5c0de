// Sums over neighbours. They are integers, so that order cannot matter. In a crowd they have a second word, so
// that they cannot overflow; their value is the same either way.

struct Pair {
    Vec offset;  // to the neighbour
    Real squaredDistance;
    Vec velocity;
    Word tag;
    Word state[STATE_ROOM];
    Mask counts;  // false for the boid itself, for one beyond its k nearest, and in an idle CPU lane
    Int weight;   // how many boids the neighbour represents

    bool isWeighed;   // false if the weight is sure to be 1
    bool mayBeClose;  // false if the search knows that it is not within Ranges.nearSquared
    bool isClose;     // true if it knows that it is a flockmate within that radius
    bool carries;     // false while the search knows that no low word can overflow
};

// The high word counts in units of 2^16.
#define LOW_BITS 16U
#define LOW_MASK 0xFFFFU

struct Sum {
    Int low;
    Int high;
};

struct VectorSum {
    Sum parts[DIM];
};

Sum noSum() {
    Sum sum;
    sum.low = Int(0);
    sum.high = Int(0);
    return sum;
}

VectorSum noVectorSum() {
    VectorSum sum;
    for (int axis = 0; axis < DIM; ++axis) sum.parts[axis] = noSum();
    return sum;
}

Sum carried(Sum sum) {
    sum.high = sum.high + (sum.low >> LOW_BITS);
    sum.low = asInt(asWord(sum.low) & LOW_MASK);
    return sum;
}

// Returns `u * scale` as integers if `wanted`, or else zero. The result must not exceed constants.largestTerm. It
// rounds toward zero, so that no direction is favoured.
IVec termIf(Mask wanted, Vec u, Real scale) {
    precise Vec scaled = u * choose(wanted, scale, Real(0.0F));
    return toInt(scaled);
}

void add(INOUT(Sum) sum, IN(Pair) pair, Int term) {
    if (HAS(FEATURE_CROWDS) && pair.carries) sum = carried(sum);
    sum.low = sum.low + (pair.isWeighed ? term * pair.weight : term);
}

void add(INOUT(VectorSum) sum, IN(Pair) pair, IVec term) {
    for (int axis = 0; axis < DIM; ++axis) add(sum.parts[axis], pair, term[axis]);
}

// A count needs no second word.
void countIf(INOUT(Int) count, IN(Pair) pair, Mask wanted) {
    count = count + (pair.isWeighed ? choose(wanted, pair.weight, Int(0)) : oneIf(wanted));
}

// Returns the sum with one more term, which is the boid's own contribution.
VectorSum plus(VectorSum sum, IVec term) {
    for (int axis = 0; axis < DIM; ++axis) sum.parts[axis].low = sum.parts[axis].low + term[axis];
    return sum;
}

Real valueOf(Sum sum) {
    if (!HAS(FEATURE_CROWDS)) return toReal(sum.low);
    sum = carried(sum);
    precise Real value = toReal(sum.high) * 65536.0F + toReal(sum.low);
    return value;
}

Vec valueOf(IN(VectorSum) sum) {
    Vec value = Vec(0.0F);
    for (int axis = 0; axis < DIM; ++axis) value[axis] = valueOf(sum.parts[axis]);
    return value;
}
