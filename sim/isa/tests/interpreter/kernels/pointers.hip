// Variables that hold addresses: one of a variable that others can see, and one of a private one.
extern "C" {
__attribute__((device)) unsigned shown[2] = {11, 12};
static __attribute__((device)) unsigned hidden[2] = {21, 22};
__attribute__((device)) unsigned* pointers[2] = {&shown[1], &hidden[1]};

__attribute__((global)) void follow(unsigned* out) {
    unsigned index = __builtin_amdgcn_workitem_id_x();
    out[index] = *pointers[index];
}
}
