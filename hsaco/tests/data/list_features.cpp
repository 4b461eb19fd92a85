// Prints a line for each AMD GPU processor: its name, and then every feature that LLVM gives it.
// None of LLVM's programs prints these.

#include <cstdio>

#include <llvm-c/Target.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>

int main() {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    const llvm::Triple triple("amdgcn-amd-amdhsa");
    std::string error;
    const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, error);
    const llvm::MCSubtargetInfo* any = target->createMCSubtargetInfo(triple, "", "");
    for (const auto& processor : any->getAllProcessorDescriptions()) {
        std::printf("%s", processor.Key);
        const llvm::MCSubtargetInfo* own = target->createMCSubtargetInfo(triple, processor.Key, "");
        for (const auto& feature : own->getEnabledProcessorFeatures()) {
            std::printf(" %s", feature.Key);
        }
        std::printf("\n");
    }
}
