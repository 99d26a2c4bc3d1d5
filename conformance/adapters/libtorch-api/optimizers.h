// Making each of the six optimizers, and getting at its state and options by their names.
#pragma once

#include "graphs.h"

namespace optim = torch::optim;
using torch::serialize::InputArchive;
using torch::serialize::OutputArchive;

struct AnyOptimizer {
  std::unique_ptr<optim::Optimizer> optimizer;
  std::function<std::unique_ptr<optim::OptimizerParamState>()> new_state;

  std::vector<at::Tensor> parameters() const {
    std::vector<at::Tensor> all;
    for (const auto& group : optimizer->param_groups()) {
      all.insert(all.end(), group.params().begin(), group.params().end());
    }
    return all;
  }
};

template <typename Optimizer, typename Options, typename State>
AnyOptimizer make_optimizer(const std::vector<optim::OptimizerParamGroup>& groups) {
  AnyOptimizer made{std::make_unique<Optimizer>(groups, Options(1.0)),
                    [] { return std::make_unique<State>(); }};
  made.optimizer->state().clear();  // Adagrad starts with one, which would pass for the file's.
  return made;
}

inline AnyOptimizer make_optimizer(const std::string& kind, const json::Value& sizes) {
  using namespace optim;
  std::vector<OptimizerParamGroup> groups;
  for (const auto& size : sizes.items) {
    std::vector<at::Tensor> parameters;
    while (parameters.size() < size.number()) {
      parameters.push_back(torch::zeros(1, torch::requires_grad()));
    }
    groups.emplace_back(parameters);
  }
  if (kind == "SGD") return make_optimizer<SGD, SGDOptions, SGDParamState>(groups);
  if (kind == "Adagrad") return make_optimizer<Adagrad, AdagradOptions, AdagradParamState>(groups);
  if (kind == "Adam") return make_optimizer<Adam, AdamOptions, AdamParamState>(groups);
  if (kind == "AdamW") return make_optimizer<AdamW, AdamWOptions, AdamWParamState>(groups);
  if (kind == "RMSprop") return make_optimizer<RMSprop, RMSpropOptions, RMSpropParamState>(groups);
  if (kind == "LBFGS") return make_optimizer<LBFGS, LBFGSOptions, LBFGSParamState>(groups);
  throw Unsupported{"optimizer " + kind};
}

// A state, or options, has its fields by name only on the way to or from an archive.
template <typename Holder>
std::string fields_of(const Holder& holder) {
  OutputArchive archive;
  holder.serialize(archive);
  json::Members members;
  for (const auto& [name, value] : archive.module_.named_attributes(false)) {
    members.emplace_back(name, Grapher().node(value));
  }
  return json::object(members);
}

template <typename Holder>
void set_fields(Holder& holder, const json::Value& fields, Valuer& valuer) {
  OutputArchive given;
  for (const auto& name : fields.keys) given.write(name, valuer.value(fields[name]));
  InputArchive archive;
  archive.module_ = given.module_;
  holder.serialize(archive);
}

inline std::string state_and_options(const AnyOptimizer& any) {
  const auto& states = any.optimizer->state();
  auto state = [&](const at::Tensor& parameter) {
    auto found = states.find(parameter.unsafeGetTensorImpl());
    return found == states.end() || !found->second ? "null" : fields_of(*found->second);
  };
  auto options = [](const auto& group) { return fields_of(group.options()); };
  return json::object({{"state", listed(any.parameters(), state)},
                       {"options", listed(any.optimizer->param_groups(), options)}});
}

inline AnyOptimizer optimizer_from(const json::Value& given, Valuer& valuer) {
  AnyOptimizer made = make_optimizer(given["kind"].text, given["groups"]);
  const std::vector<at::Tensor> parameters = made.parameters();
  for (size_t at = 0; at < given["state"].items.size(); ++at) {
    if (given["state"].items[at].is_null()) continue;
    auto& state = made.optimizer->state()[parameters.at(at).unsafeGetTensorImpl()] = made.new_state();
    set_fields(*state, given["state"].items[at], valuer);
  }
  for (size_t at = 0; at < given["options"].items.size(); ++at) {
    set_fields(made.optimizer->param_groups().at(at).options(), given["options"].items[at], valuer);
  }
  return made;
}

// No op of the protocol. With it, a test shows that training goes on from a file that ptref wrote.
// From the `parameters`, and perhaps the file `load`, it takes `steps` steps, and saves at `path`.
inline std::string train(const json::Value& request) {
  Valuer valuer(request["storages"]);
  AnyOptimizer any = optimizer_from(request["optimizer"], valuer);
  std::vector<at::Tensor> parameters = any.parameters();
  for (size_t at = 0; at < parameters.size(); ++at) {
    parameters[at].set_data(valuer.value(request["parameters"].items.at(at)).toTensor());
  }
  if (request.has("load")) {
    torch::load(*any.optimizer, request["load"].text);
  } else if (auto* adagrad = dynamic_cast<optim::Adagrad*>(any.optimizer.get())) {
    any.optimizer = std::make_unique<optim::Adagrad>(adagrad->param_groups());
  }
  auto loss = [&] {
    any.optimizer->zero_grad();
    at::Tensor sum = torch::zeros({});
    for (const auto& parameter : parameters) sum = sum + (parameter - 0.25).pow(4).sum();
    sum.backward();
    return sum;
  };
  auto trained = [&] { return listed(parameters, [](const auto& each) { return Grapher().node(each); }); };
  for (size_t step = 0; step < request["steps"].number(); ++step) any.optimizer->step(loss);
  json::Members result = {{"parameters", trained()}, {"optimizer", state_and_options(any)}};
  torch::save(*any.optimizer, request["path"].text);
  any.optimizer->step(loss);
  result.emplace_back("next_parameters", trained());
  return json::object(result);
}
