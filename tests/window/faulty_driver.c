// A Vulkan driver that passes everything on to Mesa's software one, but for the fault that DRIVER_FAULT names.

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TIMEOUT = 2, INITIALIZATION_FAILED = -3, SUBOPTIMAL = 1000001003 };

typedef void *Lookup(void *, const char *);

static Lookup *real_device_lookup;
static int (*real_create)(void *, void *, void *, void *);
static int (*real_acquire)(void *, uint64_t, uint64_t, uint64_t, uint64_t, uint32_t *);

static void *real(const char *name) { return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name); }

static int is_fault(const char *name) { return strcmp(getenv("DRIVER_FAULT"), name) == 0; }

static int create(void *device, void *info, void *allocator, void *swapchain) {
    fputs("the driver makes a swapchain\n", stderr);
    return is_fault("no swapchain") ? INITIALIZATION_FAILED : real_create(device, info, allocator, swapchain);
}

static int acquire(void *device, uint64_t swapchain, uint64_t nanos, uint64_t semaphore, uint64_t fence, uint32_t *index) {
    static int frames;
    if (is_fault("no images") && ++frames > 5) {
        usleep(nanos / 1000);
        fputs("the driver times out\n", stderr);
        return TIMEOUT;
    }
    int result = real_acquire(device, swapchain, nanos, semaphore, fence, index);
    return result == 0 && is_fault("suboptimal") ? SUBOPTIMAL : result;
}

static void *device_lookup(void *device, const char *name);

static void *replaced(const char *name, void *found) {
    if (found && strcmp(name, "vkGetDeviceProcAddr") == 0) return real_device_lookup = found, device_lookup;
    if (found && strcmp(name, "vkCreateSwapchainKHR") == 0) return real_create = found, create;
    if (found && strcmp(name, "vkAcquireNextImageKHR") == 0) return real_acquire = found, acquire;
    return found;
}

static void *device_lookup(void *device, const char *name) { return replaced(name, real_device_lookup(device, name)); }

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    return replaced(name, ((Lookup *)real(__func__))(instance, name));
}

void *vk_icdGetPhysicalDeviceProcAddr(void *instance, const char *name) { return ((Lookup *)real(__func__))(instance, name); }

int vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) { return ((int (*)(uint32_t *))real(__func__))(version); }
